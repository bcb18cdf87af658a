add_executable(list_skin_labels main.c)
target_link_libraries(list_skin_labels PRIVATE screens)
add_dependencies(checks list_skin_labels) # tools/translate runs in a test
