add_executable(soak soak_linux.c)
target_link_libraries(soak PRIVATE screens)
