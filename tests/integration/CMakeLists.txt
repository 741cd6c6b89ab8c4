sortie_tests(LIBRARIES sortie_jobtestsupport sortie_workflows sortie_secrets Qt6::Network PROGRAMS sortie sortie-agent
    LABELS integration WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/offline.sh" TIMEOUT 900)

# OpenSSH loads it, so it can have no sanitizer.
find_package(OpenSSL REQUIRED)
add_library(securitykey MODULE securitykey/provider.cpp)
target_link_libraries(securitykey PRIVATE OpenSSL::Crypto)
target_compile_options(securitykey PRIVATE -fno-sanitize=all)
target_link_options(securitykey PRIVATE -fno-sanitize=all)
set_target_properties(securitykey PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-bin")
add_dependencies(tst_openssh securitykey)
