sortie_library(ui_project QT PUBLIC sortie_spec sortie_ui_widgets PRIVATE sortie_app)
