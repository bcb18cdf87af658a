add_executable(stage_pilot stage_pilot.c)
target_link_libraries(stage_pilot PRIVATE commands)
add_executable(stage_keys stage_keys.c)
target_link_libraries(stage_keys PRIVATE shmup_internals)
