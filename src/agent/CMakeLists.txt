# The shell scripts stay files of their own, where shellcheck sees them, and are compiled in as text.
foreach(name make-environment prelude python-shim step-lines uv-shim)
    string(MAKE_C_IDENTIFIER "${name}" variable)
    file(READ "scripts/${name}.sh" ${variable})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "scripts/${name}.sh")
endforeach()
foreach(name install_packages keep_gpus list_packages make_layer run_uv)
    file(READ "scripts/${name}.py" ${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "scripts/${name}.py")
endforeach()
configure_file(scripts/scripts.h.in shellscripts.h @ONLY)
configure_file(scripts/listpackages.h.in listpackages.h @ONLY)

sortie_library(agent PUBLIC sortie_metrics sortie_net sortie_protocol PRIVATE nlohmann_json::nlohmann_json)
foreach(name archive bz2 lzma nettle z)
    find_library(ARCHIVE_PART_${name} lib${name}.a REQUIRED)
    target_link_libraries(sortie_agent PRIVATE ${ARCHIVE_PART_${name}})
endforeach()
target_link_libraries(sortie_agent PRIVATE ${ZSTD_ARCHIVE})
target_link_options(sortie_agent INTERFACE -Wl,--wrap=nl_langinfo,--wrap=iconv_open) # See data/archive.cpp.
target_include_directories(sortie_agent PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(sortie-agent main.cpp)
target_link_libraries(sortie-agent PRIVATE sortie_agent)
if(NOT SORTIE_SANITIZE) # The sanitizers cannot be linked statically.
    target_link_options(sortie-agent PRIVATE -static -Wl,--gc-sections $<$<CONFIG:Release>:-s>)
endif()
