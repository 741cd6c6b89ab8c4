sortie_library(ui_machines QT PUBLIC sortie_app sortie_ui_widgets)
