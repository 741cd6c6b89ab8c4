sortie_library(ui_settings QT PUBLIC sortie_workflows sortie_cloud sortie_ui_widgets PRIVATE Qt6::DBus)
