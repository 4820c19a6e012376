export { type Agent, type AgentChange, type AgentOptions, Crowd, type CrowdOptions, type OnArrive } from './crowd.js';
export { FlowField, type FlowFieldOptions } from './flow-field.js';
