# It reads recorded runs, which are --input files.
target_link_libraries(test_stage_content PUBLIC rules)
target_link_libraries(test_pilots PUBLIC simulation)
target_link_libraries(test_bundled_stages PUBLIC simulation)
target_link_libraries(test_captions PUBLIC settings simulation)
