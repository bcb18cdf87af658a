# Frames are described as in the language's own tests.
target_link_libraries(lr2_helpers PUBLIC skin_helpers)
target_include_directories(lr2_helpers PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
add_dependencies(test_lr2_files beatfall)
add_dependencies(test_lr2_sample beatfall)
add_dependencies(test_lr2_in_place beatfall)
