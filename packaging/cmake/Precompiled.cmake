# Parsing the standard library and Qt is half of the time that a file takes, so it is done once for each kind of
# code. Only system headers are listed: a change to the project never rebuilds these.
set(standard_headers
    algorithm array chrono cmath condition_variable filesystem functional future map memory mutex optional ranges
    set stop_token string thread unordered_map variant vector)
set(core_headers ${standard_headers}
    QCoreApplication QDateTime QDir QHash QJsonArray QJsonDocument QJsonObject QMap QRegularExpression QSet QTimer
    QUrl QVariant)
set(widget_headers ${core_headers}
    QAction QApplication QBoxLayout QCheckBox QComboBox QDialog QFormLayout QHeaderView QKeyEvent QLabel QLineEdit
    QMenu QPainter QPushButton QScrollArea QStackedWidget QStyledItemDelegate QToolButton QTreeWidget)

# GCC crashes on headers that were precompiled at another level of optimisation, so each set has its own.
function(sortie_header_set kind libraries level)
    if(libraries MATCHES Qt6)
        list(APPEND level ${sortie_skipped_checks})
    endif()
    list(TRANSFORM ARGN REPLACE "(.+)" "<\\1>" OUTPUT_VARIABLE headers)
    file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
    add_library(precompiled_${kind} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/precompiled.cpp")
    target_link_libraries(precompiled_${kind} PRIVATE ${libraries})
    target_compile_options(precompiled_${kind} PRIVATE ${level})
    target_precompile_headers(precompiled_${kind} PRIVATE ${headers})
    set(sortie_libraries_${kind} ${libraries} PARENT_SCOPE)
    set(sortie_level_${kind} ${level} PARENT_SCOPE)
endfunction()

# Most code with Qt only passes work on, and gains nothing from -O2 but a third more time to compile. Tests spend
# their time in the libraries.
set(light $<$<CONFIG:Release>:-O1>)
sortie_header_set(standard Threads::Threads "" ${standard_headers})
if(NOT SORTIE_CROSS)
    sortie_header_set(core Qt6::Core ${light} ${core_headers})
    sortie_header_set(core_hot Qt6::Core "" ${core_headers})
    sortie_header_set(widgets Qt6::Widgets ${light} ${widget_headers})
    sortie_header_set(widgets_hot Qt6::Widgets "" ${widget_headers})
    sortie_header_set(test Qt6::Test -O0 ${core_headers} QProcess QTest)
    sortie_header_set(widgettest "Qt6::Test;Qt6::Widgets" -O0 ${widget_headers} QProcess QTest)
endif()

# Gives the target one of the sets above.
function(sortie_precompile target kind)
    target_link_libraries(${target} PRIVATE ${sortie_libraries_${kind}})
    target_compile_options(${target} PRIVATE ${sortie_level_${kind}})
    # Qt Test's headers look for these definitions and were precompiled without them, so a test drops them.
    set(unwanted_test "GUI|NETWORK")
    set(unwanted_widgettest NETWORK)
    if(unwanted_${kind})
        set(undefined "-U$<JOIN:$<TARGET_PROPERTY:COMPILE_DEFINITIONS>,$<SEMICOLON>-U>")
        target_compile_options(${target} PRIVATE "$<FILTER:${undefined},INCLUDE,^-UQT_(${unwanted_${kind}})_LIB>")
    endif()
    target_precompile_headers(${target} REUSE_FROM precompiled_${kind})
endfunction()
