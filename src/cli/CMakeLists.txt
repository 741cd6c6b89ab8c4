sortie_folder_sources(sources)
add_executable(sortie main.cpp ${sources})
target_link_libraries(sortie PRIVATE
    sortie_workflows sortie_cloud sortie_metrics sortie_models sortie_resources sortie_secrets sortie_serve sortie_starters
    sortie_translations)
sortie_precompile(sortie core)
