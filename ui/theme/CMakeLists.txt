sortie_library(ui_theme QT PUBLIC sortie_support sortie_resources Qt6::Widgets PRIVATE Qt6::Svg)
