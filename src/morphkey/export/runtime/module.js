// The end of an exported module. Run as `node FILE.mjs --jsonl`, it speaks the suggestion protocol: protocol.py.

export default keyboard;
