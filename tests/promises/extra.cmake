# It only runs the program, so it needs none of the game's libraries.
set_property(TARGET test_promises PROPERTY LINK_LIBRARIES support)
add_dependencies(test_promises beatfall)
