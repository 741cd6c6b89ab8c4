sortie_library(workflows QT PUBLIC sortie_targets
    PRIVATE sortie_net sortie_resources sortie_secrets)

# A step on this computer runs through the same shell functions as one on a machine. src/agent watches their files.
foreach(name prelude step-lines)
    string(MAKE_C_IDENTIFIER "${name}" variable)
    file(READ "../agent/scripts/${name}.sh" ${variable})
endforeach()
configure_file(launch/data/stepscripts.h.in stepscripts.h @ONLY)
set_source_files_properties(launch/data/localstep.cpp PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")

# Machines that lack these are sent them.
foreach(tool micromamba micromamba-${sortie_other_cpu} uv uv-${sortie_other_cpu})
    if(EXISTS "${SORTIE_DEPS}/bin/${tool}")
        file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/sortie")
        file(CREATE_LINK "${SORTIE_DEPS}/bin/${tool}" "${PROJECT_BINARY_DIR}/libexec/sortie/${tool}" SYMBOLIC)
    endif()
endforeach()
