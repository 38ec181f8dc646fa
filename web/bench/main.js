// Prints a row of bench/harness.py a line, as JSON. It runs in the folder that holds countries.geojson.
// usage: main.js COMMAND SURVEY, the paths of the native command and of a drawing
const TOPICS = ["meshes", "booleans", "polygons", "collision", "boxes", "town", "native"];
for (const topic of TOPICS) await import(`./${topic}.js`);
