sortie_library(cloud PUBLIC sortie_support PRIVATE sortie_secrets Qt6::Network)

# Clients register themselves and nothing names them, so the linker would not take them from the archive.
target_link_libraries(sortie_cloud INTERFACE "$<FILTER:$<TARGET_OBJECTS:sortie_cloud>,INCLUDE,\\.dir/clients/>")
