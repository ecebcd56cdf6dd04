const source: LexicalModelSource = { format: "custom-1.0", rootClass: "Predictor", sources: ["predictor.ts"] };
export default source;
