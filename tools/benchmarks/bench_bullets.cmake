# The baseline gets the same optimisation as the engine's loops.
target_compile_options(bench_bullets PRIVATE -O3)
