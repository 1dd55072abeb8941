/* The one function that libpoolgen_ort.so exports. It adds the operator `Kernel`, which takes any
 * tensors, to the domain poolgen.NAME. */
#include <stdio.h>

#include "tools/onnx/operator/node.h"

static const char *name(const OrtOperator *kind) {
  return "Kernel";
}

static const char *on_the_cpu(const OrtOperator *kind) {
  return NULL;
}

static int any_type(const OrtOperator *kind, size_t index) {
  return 0;
}

static size_t one_list(const OrtOperator *kind) {
  return 1;
}

static int variadic(const OrtOperator *kind, size_t index) {
  return ort_variadic;
}

static int default_memory(const OrtOperator *kind, size_t index) {
  return ort_default_memory;
}

static int one(const OrtOperator *kind) {
  return 1;
}

static int no(const OrtOperator *kind) {
  return 0;
}

static const OrtOperator kernel_operator = {
    .version = ort_version,
    .name = name,
    .provider = on_the_cpu,
    .input_type = any_type,
    .input_count = one_list,
    .output_type = any_type,
    .output_count = one_list,
    .destroy = poolgen_ort_destroy,
    .input_kind = variadic,
    .output_kind = variadic,
    .input_memory = default_memory,
    .least_inputs = one,
    .inputs_share_type = no,
    .least_outputs = one,
    .outputs_share_type = no,
    .create = poolgen_ort_create,
    .compute = poolgen_ort_compute,
    .first_opset = one,
    .last_opset = one,
};

/* NOLINTNEXTLINE(readability-identifier-naming): ONNX Runtime looks for this name */
ort_status RegisterCustomOps(void *options, const OrtEntrance *entrance) {
  const ort_function *table = entrance->table_of_version(ort_version);
  if (table == NULL) {
    ort_status (*const fail)(int, const char *) =
        (ort_status (*)(int, const char *))entrance->table_of_version(1)[0];
    return fail(ort_invalid_argument, "libpoolgen_ort.so needs ONNX Runtime 1.18 or later");
  }
  if (poolgen_ort_kernels == NULL) return NULL;

  const OrtFunctions ort = ort_functions_from(table);
  char domain_name[256];
  snprintf(domain_name, sizeof domain_name, "poolgen.%s", poolgen_ort_kernels()->name);
  /* Never released: it must outlive every session, and nothing tells a library when they end. */
  void *domain = NULL;
  ort_status status = ort.CreateCustomOpDomain(domain_name, &domain);
  if (status == NULL) status = ort.CustomOpDomain_Add(domain, &kernel_operator);
  return status != NULL ? status : ort.AddCustomOpDomain(options, domain);
}
