#!/usr/bin/env bash
# Prints the explanation that the page shows.
cat >explain.cpp <<'CODE'
#include <iostream>
#include <poolgen.hpp>
#include "resnet.h"
int main() {
  const poolgen::Plan plan("max shape=1x64x112x112 kernel=3 stride=2 pad=1", {resnet_library()});
  std::cout << plan.explain() << '\n';
}
CODE
poolgen generate resnet.toml --out lib --target x86-avx512,x86-avx2
c++ -std=c++17 explain.cpp -I lib -I build/include lib/libresnet.a build/lib/libpoolgen_runtime.a
POOLGEN_MAX_ISA=avx2 ./a.out
