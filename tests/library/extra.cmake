beatfall_link_packages(test_install libarchive gio-2.0)
beatfall_link_packages(test_tables gio-2.0)
target_compile_definitions(test_install PRIVATE PROGRAM_PATH="${PROJECT_BINARY_DIR}/beatfall")
