export { type Agent, type AgentChange, type AgentOptions, Crowd, type CrowdOptions, type OnArrive } from './crowd.js';
export { type FieldOptions, FlowField, type FlowFieldOptions } from './flow-field.js';
