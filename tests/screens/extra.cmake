target_link_libraries(screens_helpers PUBLIC simulation)
foreach(test test_forget_screen test_history_screen test_settings_pages)
    add_dependencies(${test} beatfall)
endforeach()
