sieve_add_tests(scene_helpers)
if(SIEVE_WINDOW)
    target_compile_definitions(cli_tests PRIVATE SIEVE_WINDOW)
endif()
