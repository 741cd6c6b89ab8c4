sortie_library(ui_widgets QT PUBLIC sortie_ui_theme)
