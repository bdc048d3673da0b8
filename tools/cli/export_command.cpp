#include <fmt/core.h>

#include "frontend/model_files.hpp"
#include "model/sizes.hpp"
#include "model/strings/strings.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"
#include "verify/proofs/certificate.hpp"

namespace orcheck::tools::cli {

Exit run_export(const ExportCommand& command) {
  Output output(command.output, frontend::find_models({command.file}).inputs);
  frontend::LoadOptions load = command.load;
  load.keeps_open = command.format == verify::ExportFormat::certificate;
  if (load.every_size && !load.keeps_open)
    throw InputError({}, "--every-size is for --format certificate",
                     "the other formats have one size, which --size sets");
  const Model model = frontend::load_file(command.file, load);
  if (load.keeps_open) {
    const verify::Certificate certificate = verify::certificate_for(model, command.goal, command.options);
    if (certificate.text.empty()) {
      const char* why = certificate.has_run ? "has a run"
                        : is_open(model)    ? "was not proved for every size"
                                            : "was not proved";
      std::fputs(
          fmt::format("orcheck: there is no certificate, since {} {}. `orcheck check` tells more.\n", command.goal, why)
              .c_str(),
          stderr);
      return certificate.has_run ? Exit::refuted : Exit::undecided;
    }
    output.write(certificate.text);
  } else {
    output.write(verify::export_goal(model, command.goal, command.format, command.options.search.depth));
    Sizes sizes = sizes_of(model);
    const char* others = sizes.empty() ? "" : "; --size sets others";
    if (has_strings(model)) sizes[string_numbers] = usual_size;
    if (std::ranges::any_of(model.id_types, &IdType::was_open) || has_strings(model))
      std::fputs(fmt::format("orcheck: this is for {}{}.\n", sizes_text(sizes), others).c_str(), stderr);
  }
  output.finish();
  return Exit::holds;
}

}  // namespace orcheck::tools::cli
