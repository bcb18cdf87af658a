foreach(test test_field_painter test_scenery test_shmup_gamepad)
    target_link_libraries(${test} PUBLIC screens_internals)
endforeach()
