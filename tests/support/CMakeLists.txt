add_library(sortie_testsupport STATIC testsupport.cpp locations.cpp)
target_include_directories(sortie_testsupport PUBLIC .)
target_link_libraries(sortie_testsupport PUBLIC sortie_support Qt6::Test)
# Only this one small file knows the checkout's path, so that the rest can come from the compiler cache.
set_source_files_properties(locations.cpp PROPERTIES COMPILE_DEFINITIONS
    "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BINARY_DIR=\"${PROJECT_BINARY_DIR}\";DEPS_DIR=\"${SORTIE_DEPS}\"")

add_library(sortie_uitestsupport STATIC uitestsupport.cpp)
target_link_libraries(sortie_uitestsupport PUBLIC sortie_testsupport sortie_ui_widgets)

add_library(sortie_jobtestsupport STATIC farlink.cpp jobtestsupport.cpp keyring.cpp minio.cpp sshserver.cpp)
target_link_libraries(sortie_jobtestsupport PUBLIC sortie_testsupport)

sortie_precompile(sortie_testsupport test)
sortie_precompile(sortie_jobtestsupport test)
sortie_precompile(sortie_uitestsupport widgettest)

add_library(sortie_clustertestsupport STATIC cluster.cpp)
target_link_libraries(sortie_clustertestsupport PUBLIC sortie_jobtestsupport)
sortie_precompile(sortie_clustertestsupport test)
