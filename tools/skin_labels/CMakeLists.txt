add_executable(list_skin_labels main.c)
target_link_libraries(list_skin_labels PRIVATE screens)
