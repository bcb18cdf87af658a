# These tests share the simulated player, and the samples of the database's tests.
foreach(name test_findings test_findings_fairness test_hands test_import test_rivals test_score_commands)
    target_link_libraries(${name} PUBLIC simulation db_helpers)
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/db)
endforeach()
add_dependencies(test_score_commands beatfall)
add_dependencies(test_rivals beatfall)
