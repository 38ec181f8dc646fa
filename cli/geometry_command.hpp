// What the commands on geometry share: operands in any format, and a result in any format.
// commands/convert.cpp is the smallest example.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "command.hpp"
#include "elbowroom/formats.hpp"
#include "elbowroom/picture.hpp"
#include "formats/text_writer.hpp"
#include "outputs.hpp"
#include "printout.hpp"

namespace elbowroom::cli {

/// Sees that the operands which name their coordinate system all name the same.
class CommonSystem {
 public:
  void check(std::span<const Feature> features, const std::string& operand);

 private:
  std::string code_;
  std::string operand_;
};

/// A file, "-" or literal WKT. It is read when it is first asked for.
class Operand {
 public:
  [[nodiscard]] bool given() const { return !typed_.empty(); }
  /// What messages call it.
  [[nodiscard]] std::string name() const;

  /// None if it is not given.
  [[nodiscard]] const std::vector<Feature>& features() { return load(); }
  /// All features side by side.
  [[nodiscard]] Geometry geometry();
  /// The polygons of all features. These two throw if there are only points or lines.
  [[nodiscard]] Region region();
  /// One for each feature, so some may be empty.
  [[nodiscard]] std::vector<Region> regions();
  /// All points, and the vertices of lines and polygons, in the order of the features.
  [[nodiscard]] std::vector<Point> vertices();
  /// Its points in batches, in place of all the above. They are left out of a picture.
  [[nodiscard]] PointReader batches();

  /// For a command that reads more of a DXF file than its features.
  [[nodiscard]] bool is_dxf();
  [[nodiscard]] const std::string& bytes();
  [[nodiscard]] const ReadOptions& read_options() const { return *shared_options_; }

 private:
  friend class GeometryCommand;

  [[nodiscard]] bool is_literal() const;
  [[nodiscard]] bool was_read() const { return features_ || bytes_; }
  [[nodiscard]] std::vector<Feature>& load();
  /// Visits all its geometry, without keeping features that nobody has asked for.
  void for_each(const std::function<void(const Geometry&)>& visit);
  void note_system(std::span<const Feature> features);
  void require_polygons(bool has_polygons, bool has_others) const;

  std::string typed_;
  std::string placeholder_;
  std::string crs_;
  const ReadOptions* shared_options_ = nullptr;
  CommonSystem* shared_system_ = nullptr;
  std::optional<std::vector<Feature>> features_;
  std::optional<std::string> bytes_;  // of a file that is read, but has not become features
};

class GeometryCommand : public Command {
 public:
  /// What goes to standard output. Geometry prints as WKT, and -o offers every format.
  enum class Prints : std::uint8_t { geometry, json, csv, json_or_csv };
  /// Whether a command that prints JSON or CSV also fills `picture`, and so offers .svg. With `geometry` it also calls
  /// `print`, and offers every format.
  enum class Draws : std::uint8_t { no, yes, geometry };

  explicit GeometryCommand(Prints prints = Prints::geometry, Draws draws = Draws::no)
      : prints_(prints), draws_(draws) {}

 protected:
  /// The command's own parameters. -o, --layers, --columns and --threads are added to them.
  [[nodiscard]] virtual Syntax describe() = 0;
  /// Leaves its result with `print` or in `text`. That is written once it returns.
  [[nodiscard]] virtual Answer work() = 0;
  /// Which of JSON and CSV it is, where that depends on the arguments.
  [[nodiscard]] virtual Prints prints() const { return prints_; }

  /// `names` is "A" for an operand, which is required, or "--clip" for an option, which is not. The result can change
  /// that, and is good until the next parameter is added.
  Parameter& declare(Syntax& syntax, const std::string& names, const std::string& help, Operand& operand);

  /// Adds a feature to the result. Give a result that may be empty its type, so that it prints as POLYGON EMPTY.
  void print(Feature feature) { result_.add(std::move(feature)); }
  void print(std::size_t count, Printout::Make make) { result_.add(count, std::move(make)); }
  void print(Region region) { print(Feature{{.region = std::move(region)}, {}, GeometryType::polygon}); }
  /// Prints `change(geometry)` for each feature, with its properties. It is called on several threads.
  /// With no `change` they stay as they are. To save memory the features are taken from the operand, so this is the
  /// last use of it.
  void print_each(Operand& operand, const std::function<Geometry(const Geometry&)>& change);

  /// Whether the result goes to a format that has a place for properties.
  [[nodiscard]] bool prints_properties() const;

  /// The result of a command that prints JSON or CSV.
  [[nodiscard]] TextWriter& text() { return text_; }
  /// Says that the text is a list, with a JSON value on each line. A .json file holds them in an array.
  void print_as_list() { is_list_ = true; }
  /// Sends the text so far on its way, to keep memory constant. False if nobody reads it any more.
  bool flush();

  /// A line for standard error. It waits until the result is written, so that a failure is the only message.
  void remark(std::string line) { remarks_.push_back(std::move(line)); }

  /// For -o with .svg. It is drawn over the operands, which are faint, and over what was printed.
  [[nodiscard]] Picture& picture() { return picture_; }
  [[nodiscard]] bool wants_picture() const;
  /// Leaves the operands out of the picture.
  void hide_operands() { shows_operands_ = false; }

 private:
  Syntax syntax() final;
  Answer run() final;
  [[nodiscard]] Answer work_naming_operands();
  [[nodiscard]] std::vector<Format> formats(Prints what);
  void write_json(TextWriter& out);
  [[nodiscard]] std::string svg();
  void check_layers();

  Prints prints_;
  Draws draws_;
  bool shows_operands_ = true;
  bool is_list_ = false;
  std::vector<Operand*> operands_;
  ReadOptions read_options_;
  CommonSystem system_;
  std::string output_ = "-";
  Outputs outputs_;
  Printout result_;
  TextWriter text_;
  std::vector<std::string> remarks_;
  Picture picture_;
};

}  // namespace elbowroom::cli
