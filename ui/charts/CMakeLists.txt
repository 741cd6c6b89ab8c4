sortie_library(ui_charts QT PUBLIC sortie_ui_widgets sortie_metrics Qt6::Charts)
