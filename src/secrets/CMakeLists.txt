sortie_library(secrets PUBLIC sortie_support PRIVATE sortie_platform_qt Qt6Keychain::Qt6Keychain)
