sortie_library(secrets PUBLIC sortie_support PRIVATE Qt6::DBus Qt6Keychain::Qt6Keychain)
