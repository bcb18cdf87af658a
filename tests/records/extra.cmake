target_link_libraries(test_records PUBLIC db_helpers)
target_include_directories(test_records PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/db)
add_dependencies(test_records beatfall)
