sortie_library(support PUBLIC sortie_base Qt6::Core)
set_source_files_properties(application.cpp PROPERTIES COMPILE_DEFINITIONS "SORTIE_VERSION=\"${PROJECT_VERSION}\"")
