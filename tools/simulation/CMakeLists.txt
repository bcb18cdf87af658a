beatfall_module(simulation USES history session EXCLUDE "^main\\.c$")
add_executable(simulate_scores main.c)
target_link_libraries(simulate_scores PRIVATE simulation)
