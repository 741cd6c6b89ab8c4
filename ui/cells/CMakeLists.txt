sortie_library(ui_cells QT PUBLIC sortie_ui_widgets)
