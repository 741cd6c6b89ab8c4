sortie_library(cloud PUBLIC sortie_support PRIVATE sortie_net sortie_secrets)

pkg_check_modules(Inih REQUIRED IMPORTED_TARGET GLOBAL inih)
target_link_libraries(sortie_cloud PRIVATE PkgConfig::Inih)

# Clients register themselves and nothing names them, so the linker would not take them from the archive.
target_link_libraries(sortie_cloud INTERFACE "$<FILTER:$<TARGET_OBJECTS:sortie_cloud>,INCLUDE,\\.dir/clients/>")
