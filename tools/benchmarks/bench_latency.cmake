target_link_libraries(bench_latency PRIVATE X11 Xtst)
target_link_options(bench_latency PRIVATE -Wl,--wrap=Pa_OpenStream)
