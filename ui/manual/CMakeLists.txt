sortie_library(ui_manual PUBLIC sortie_ui_widgets)

# The window reads the manual where it is installed. Here that is a link, so an edit of a page needs no build.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/doc/sortie")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/docs" "${PROJECT_BINARY_DIR}/share/doc/sortie/docs" SYMBOLIC)
