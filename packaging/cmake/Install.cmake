# What `cmake --install` lays out. packaging/package.sh adds the libraries that the run paths here look for.
set(system_libraries "$ORIGIN/../lib/sortie/system")
set_target_properties(sortie sortie-desktop PROPERTIES INSTALL_RPATH "${system_libraries}")
set_target_properties(sortie-infer PROPERTIES
    INSTALL_RPATH "$ORIGIN/../lib/sortie/torch;${system_libraries};$ORIGIN/../lib/sortie")
option(SORTIE_BUNDLED_TORCH "Look for LibTorch beside the installed programs, not where it was at the build" ON)
if(NOT SORTIE_BUNDLED_TORCH)
    set_target_properties(sortie-infer PROPERTIES INSTALL_RPATH "${SORTIE_TORCH_LIBRARY_DIR};$ORIGIN/../lib/sortie")
endif()
# An RPATH, unlike a RUNPATH, also serves the libraries' own dependencies and Qt's plug-ins.
foreach(program sortie sortie-desktop)
    target_link_options(${program} PRIVATE -Wl,--disable-new-dtags)
endforeach()
# Otherwise CMake pads the built programs' run paths with empty entries, which mean the working folder: a project's own
# files could then be loaded as libraries. So the build folder is laid out like an installation.
set_target_properties(sortie sortie-desktop sortie-infer PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/sortie")
file(CREATE_LINK "${SORTIE_TORCH_LIBRARY_DIR}" "${PROJECT_BINARY_DIR}/lib/sortie/torch" SYMBOLIC)
file(CREATE_LINK ../libsortie-codecs.so "${PROJECT_BINARY_DIR}/lib/sortie/libsortie-codecs.so" SYMBOLIC)

install(TARGETS sortie sortie-agent sortie-desktop sortie-infer DESTINATION bin)
install(TARGETS sortie-codecs DESTINATION lib/sortie)
install(PROGRAMS "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/sortie-agent-${sortie_other_cpu}" DESTINATION bin OPTIONAL)
foreach(tool micromamba uv)
    install(PROGRAMS "${SORTIE_DEPS}/bin/${tool}" "${SORTIE_DEPS}/bin/${tool}-${sortie_other_cpu}"
        DESTINATION libexec/sortie OPTIONAL)
endforeach()
install(DIRECTORY "${SORTIE_DEPS}/micromamba/" DESTINATION share/doc/sortie/licences/micromamba OPTIONAL)
install(FILES "${SORTIE_DEPS}/uv/LICENSE-MIT" DESTINATION share/doc/sortie/licences/uv OPTIONAL)
install(DIRECTORY resources/templates DESTINATION share/sortie PATTERN __pycache__ EXCLUDE)
install(FILES README.md LICENSE DESTINATION share/doc/sortie)
install(FILES "${SORTIE_DEPS}/python-grammar/LICENSE" DESTINATION share/doc/sortie/licences/tree-sitter-python)
install(FILES "${SORTIE_DEPS}/curl/COPYING" DESTINATION share/doc/sortie/licences/curl)
install(DIRECTORY docs DESTINATION share/doc/sortie)
install(FILES resources/icons/sortie.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES packaging/linux/app.sortie.Sortie.desktop DESTINATION share/applications)
install(FILES packaging/linux/app.sortie.Sortie.metainfo.xml DESTINATION share/metainfo)
