# The agent for the other kind of processor, such as sortie-agent-aarch64. A build has one compiler, so a second build
# of this project makes it, with SORTIE_CROSS set. That one runs each time, and finds out itself what has changed.
set(cross "${SORTIE_DEPS}/${sortie_other_cpu}")
file(GLOB cross_curl CONFIGURE_DEPENDS "${cross}/curl/.recipe") # The last part of it that setup.sh makes.
if(NOT cross_curl)
    message(WARNING "There is no compiler in ${cross}, so this build cannot run jobs on ${sortie_other_cpu} machines. "
                    "Run packaging/setup.sh, which fetches one.")
    return()
endif()

include(ExternalProject)
set(other_agent sortie-agent-${sortie_other_cpu})
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
ExternalProject_Add(${other_agent}
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    PREFIX "${PROJECT_BINARY_DIR}/${sortie_other_cpu}/steps"
    BINARY_DIR "${PROJECT_BINARY_DIR}/${sortie_other_cpu}"
    CMAKE_ARGS --log-level=WARNING "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_CURRENT_LIST_DIR}/CrossToolchain.cmake"
        "-DSORTIE_CROSS=${cross}" "-DSORTIE_DEPS=${cross}" -DSORTIE_WERROR=${SORTIE_WERROR} -DCMAKE_BUILD_TYPE=Release
        -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS= -DCMAKE_EXE_LINKER_FLAGS= # Those in the environment are for this processor.
    BUILD_COMMAND "${CMAKE_COMMAND}" --build . --parallel ${cores}
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different bin/sortie-agent "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${other_agent}"
    BUILD_BYPRODUCTS "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${other_agent}"
    BUILD_ALWAYS ON
    INSTALL_COMMAND "")
