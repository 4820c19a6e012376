export * from './flow-field/crowds.js';
export * from './flow-field/fields.js';
