sortie_library(ui_log QT PUBLIC sortie_ui_cells)
