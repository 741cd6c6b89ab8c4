sortie_library(cloud PUBLIC sortie_accounts sortie_support PRIVATE sortie_net sortie_secrets)

# Clients register themselves and nothing names them, so the linker would not take them from the archive. Each
# program gets them as objects instead.
file(GLOB clients CONFIGURE_DEPENDS clients/*.cpp)
get_target_property(sources sortie_cloud SOURCES)
list(REMOVE_ITEM sources ${clients})
set_target_properties(sortie_cloud PROPERTIES SOURCES "${sources}")
add_library(sortie_cloud_clients OBJECT ${clients})
target_link_libraries(sortie_cloud_clients PRIVATE sortie_net sortie_support)
sortie_precompile(sortie_cloud_clients core)
target_link_libraries(sortie_cloud INTERFACE $<TARGET_OBJECTS:sortie_cloud_clients>)
