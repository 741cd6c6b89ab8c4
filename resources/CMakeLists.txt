# Everything here is compiled into the programs, as ":/icons/...", ":/templates/..." and so on.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
list(FILTER files EXCLUDE REGEX "^CMakeLists.txt$|__pycache__")
file(CONFIGURE OUTPUT empty.cpp CONTENT "") # CMake wants a source, and Qt puts the resources beside the library.
add_library(sortie_resources STATIC "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
target_link_libraries(sortie_resources PRIVATE Qt6::Core)
qt_add_resources(sortie_resources resources PREFIX "/" FILES ${files})
