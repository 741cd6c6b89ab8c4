sortie_library(cloud PUBLIC sortie_support PRIVATE sortie_net sortie_secrets Qt6::Network)

pkg_check_modules(Inih REQUIRED IMPORTED_TARGET GLOBAL inih)
target_link_libraries(sortie_cloud PRIVATE PkgConfig::Inih)
