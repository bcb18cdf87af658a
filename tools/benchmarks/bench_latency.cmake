target_link_libraries(bench_latency PRIVATE X11 Xtst)
