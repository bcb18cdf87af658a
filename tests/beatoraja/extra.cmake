foreach(test test_sandbox test_foreign_ids)
    target_link_libraries(${test} PUBLIC skin_internals)
endforeach()
