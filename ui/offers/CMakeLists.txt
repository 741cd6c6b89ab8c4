sortie_library(ui_offers QT PUBLIC sortie_offers sortie_ui_widgets Qt6::Charts)
