#include "run.hpp"

int main(int count, char** arguments) { elbowroom::cli::run_and_exit({arguments + (count > 0), arguments + count}); }
