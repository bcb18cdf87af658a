beatfall_module(support USES base PACKAGES jansson)
target_compile_definitions(support PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                           PROGRAM_PATH="${PROJECT_BINARY_DIR}/beatfall")
