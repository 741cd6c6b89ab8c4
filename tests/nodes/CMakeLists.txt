add_library(sortie_lab STATIC lab/lab.cpp)
target_include_directories(sortie_lab PUBLIC lab)
target_link_libraries(sortie_lab PUBLIC sortie_jobtestsupport)
sortie_precompile(sortie_lab test)

sortie_tests(LIBRARIES sortie_workflows sortie_lab PROGRAMS sortie sortie-agent
    LABELS cluster WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/offline.sh" TIMEOUT 1200)
