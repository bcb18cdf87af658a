add_executable(make_menu_sounds main.c)
target_link_libraries(make_menu_sounds PRIVATE songs)
