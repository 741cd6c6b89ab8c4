sortie_library(support PUBLIC sortie_platform Qt6::Core PRIVATE sortie_protocol)
set_source_files_properties(application.cpp logging.cpp PROPERTIES COMPILE_DEFINITIONS "SORTIE_VERSION=\"${PROJECT_VERSION}\"")
