if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_dependencies(bench_sound mock_rtkit)
endif()
