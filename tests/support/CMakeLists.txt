beatfall_module(support USES base PACKAGES jansson gio-2.0)
target_compile_definitions(support PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                           PROGRAM_PATH="$<TARGET_FILE:${console_program}>")
target_link_libraries(support PRIVATE platform)
